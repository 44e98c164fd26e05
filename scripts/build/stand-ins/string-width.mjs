// Stands in for the library with which yargs measures help text. That text is ASCII, and the library loads ICU.
export default (text) => text.length;
