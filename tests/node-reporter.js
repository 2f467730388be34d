// Reports a run of node:test in the shape of Jest's JSON.
module.exports = async function* report(events) {
  const [tests, printed] = [[], []];
  for await (const { type, data } of events) {
    const error = data?.details?.error;
    if (type === "test:stderr") printed.push(data.message);
    if (type === "test:pass" || type === "test:fail")
      tests.push({
        title: data.name,
        status: error ? "failed" : "passed",
        failureMessages: error ? [(error.cause ?? error).message] : [],
      });
  }
  yield JSON.stringify({ tests, printed });
};
