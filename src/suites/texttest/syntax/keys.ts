// The keys of a config file: those that we follow, and those that cannot affect a verdict. Any other is refused.

export const KEYS = [
  "executable",
  "interpreter",
  "filename_convention_scheme",
  "kill_timeout",
  "default_checkout",
  "create_catalogues",
  "copy_test_path",
  "copy_test_path_merge",
  "partial_copy_test_path",
  "link_test_path",
  "discard_file",
  "binary_file",
] as const;

export const SECTIONS = [
  "run_dependent_text",
  "unordered_text",
  "floating_point_tolerance",
  "relative_float_tolerance",
  "floating_point_split",
  "collate_file",
  "collate_script",
  "discard_file_text",
  "test_data_environment",
  "test_data_ignore",
  "interpreters",
  "extra_search_directory",
  "checkout_location",
  "base_version",
  "version_priority",
  "definition_file_stems",
] as const;

export const ALIASES = new Map([
  ["binary", "executable"],
  ["scrubbers", "run_dependent_text"],
  ["test_data_searchpath", "extra_search_directory"],
  ["extra_config_directory", "extra_search_directory"],
  ["collect_file_changes", "create_catalogues"],
  ["collate_file_changes", "create_catalogues"],
]);

const IGNORED = {
  "how results are shown": [
    "full_name|log_file|default_interface|auto_sort_test_suites|sort_test_suites_recursively|file_to_url|retro_icons",
    "(?:view|diff|follow|text_diff)_program\\w*|follow_file_by_default|view_file_on_remote_machine|max_file_size",
    "lines_of_\\w+|max_width_text_difference|failure_(?:severity|display_priority)|file_split_pattern",
    "\\w+_colou?rs|window_size|test_tree_\\w+|static_collapse_suites|interactive_action_module|(?:gui|hide|show)_\\w+",
  ],
  // Despite its name, `suppress_stderr_text` filters what TextTest's own processes print, and never a test's result.
  "TextTest's own processes": [
    "suppress_stderr_(?:text|popup)|query_kill_processes|kill_command|default_texttest_(?:local_)?tmp",
  ],
  "saving and selecting": [
    "home_operating_system|unsaveable_version|save_filtered_file_stems|filter_file_directory|test_list_files_directory",
  ],
  "batches and grids": [
    "(?:batch|smtp|historical_report|bug_system|queue_system)_\\w+|default_queue|parallel_environment_name|min_time_for_performance_force",
  ],
  "details of what a refused key would turn on": [
    "remote_(?:shell_program|copy_program|program_options)|virtual_display_\\w+|use_case_recorder|capturemock_\\w+",
    "performance_(?!test_machine$|logfile_extractor$)[\\w%]+|use_normalised_percentage_change|cputime_include_system_time|default_performance_stem",
  ],
};
const IGNORED_KEY = new RegExp(`^(?:${Object.values(IGNORED).flat().join("|")})$`);

/** Settings that switch off, or leave alone, something that we do not do. */
const HARMLESS =
  /^(?:use_case_record_mode:disabled|config_module:(?:default|queuesystem)|default_machine:localhost)$/;

export function isIgnored(key: string, value = ""): boolean {
  return IGNORED_KEY.test(key) || HARMLESS.test(`${key}:${value}`);
}
