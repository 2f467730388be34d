// Preloaded into the command, to make its pipes pass for a terminal on every system.
Object.assign(process.stdin, { isTTY: true, setRawMode: () => process.stdin });
process.stdout.isTTY = true;
process.stderr.isTTY = true;
Object.assign(process.stdout, { rows: 30, columns: 80 });
