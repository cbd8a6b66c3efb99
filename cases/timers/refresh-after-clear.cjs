// title: refresh() does not revive a cleared timer
// rules: timer-refresh-after-clear, timer-refresh, timer-clear
// needs: setTimeout
// node: 12-
// always: output "refreshed", "kept"

const cleared = setTimeout(() => console.log('cleared'), 1);
clearTimeout(cleared);
cleared.refresh();
setTimeout(() => console.log('kept'), 2);
console.log('refreshed');
