const { HttpError } = require("../errors");

const isCount = (value) => Number.isInteger(value) && value >= 0;

function assertValid(problems) {
  if (problems.length > 0) throw new HttpError(422, "Validation failed", problems);
}

module.exports = { assertValid, isCount };
