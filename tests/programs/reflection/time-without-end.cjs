// Nothing is measured from the reading that console.time takes.
console.time('a');
setTimeout(() => console.log('ok'), 1);
