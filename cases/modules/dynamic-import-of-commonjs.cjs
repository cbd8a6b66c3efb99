// title: import() of a CommonJS file beats an immediate only where Node reads it at once
// rules: dynamic-import-read
// needs: setImmediate
// always: "script" before "imported"
// always: output "script", "immediate", "imported" on node -20.18
// always: output "script", "imported", "immediate" on node 20.19.3-20
// always: output "script", "immediate", "imported" on node 22-22.9
// always: output "script", "imported", "immediate" on node 22.12-22
// always: output "script", "imported", "immediate" on node 24-
import('./fixtures/silent.cjs').then(() => console.log('imported'));
setImmediate(() => console.log('immediate'));
console.log('script');
