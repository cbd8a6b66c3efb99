// title: A signal from any fires after every listener of its source
// rules: abort-dependants
// needs: AbortController, AbortSignal
// node: 20.3-
// always: output "source 1", "source 2", "dependant", "returned"
const controller = new AbortController();
controller.signal.addEventListener('abort', () => console.log('source 1'));
const dependant = AbortSignal.any([controller.signal]);
dependant.onabort = () => console.log('dependant');
controller.signal.addEventListener('abort', () => console.log('source 2'));
controller.abort();
console.log('returned');
