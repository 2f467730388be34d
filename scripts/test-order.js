// The tests that drive the command take longest. Started first, they leave only short ones for the end.
const { default: Sequencer } = require("@jest/test-sequencer");

module.exports = class extends Sequencer {
  sort(tests) {
    const weightOf = ({ path }) => (path.includes("practice-") ? 2 : Number(/[\\/]tests[\\/]/.test(path)));
    return super.sort(tests).sort((a, b) => weightOf(b) - weightOf(a));
  }
};
