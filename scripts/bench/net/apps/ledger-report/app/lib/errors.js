class InputError extends Error {
  exitCode = 1;
}

class UsageError extends Error {
  exitCode = 2;
}

module.exports = { InputError, UsageError };
