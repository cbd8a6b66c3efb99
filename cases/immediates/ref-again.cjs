// title: ref() makes an unreferenced immediate hold the loop open again
// rules: immediate-unref
// needs: setImmediate
// node: 12-
// always: output "hasRef false", "hasRef true", "immediate"

const immediate = setImmediate(() => console.log('immediate'));
console.log(`hasRef ${immediate.unref().unref().hasRef()}`);
console.log(`hasRef ${immediate.ref().hasRef()}`);
