// Debian's hash.js asks for Node's assert, of which it uses only this.
module.exports = (holds) => {
  if (!holds) throw new Error("hash.js was misused");
};
