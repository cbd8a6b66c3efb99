// title: One call to ref() undoes any number of calls to unref()
// rules: timer-unref
// needs: setTimeout
// node: 12-
// always: output "hasRef false", "hasRef true", "timeout"

const timer = setTimeout(() => console.log('timeout'), 2);
console.log(`hasRef ${timer.unref().unref().hasRef()}`);
console.log(`hasRef ${timer.ref().hasRef()}`);
