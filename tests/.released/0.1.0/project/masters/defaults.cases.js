module.exports = {
  run: () => ({ random: Math.random(), now: new Date(), hour: new Date().getHours(), b: 1, a: 2 }),
  examples: { conditions: null },
};
