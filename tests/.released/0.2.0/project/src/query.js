const turn = () => new Promise((done) => setImmediate(done));

exports.total = async () => {
  await turn();
  await turn();
  await turn();
  return 42;
};
