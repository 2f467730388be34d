module.exports = { run: () => "é\nb\n", examples: { crlf: 1, bom: 1, utf16: 1 } };
