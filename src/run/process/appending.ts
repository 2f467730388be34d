/**
 * Whether a program's output may be a file that is open for appending. On Windows such a handle cannot be truncated, and
 * Git Bash's programs cannot write to it. Nothing there opens `/dev/stdout` anew, so a plain one keeps the order too.
 */
export const CAN_APPEND = process.platform !== "win32";
