// title: refresh() revives a timer that has fired
// rules: timer-refresh
// needs: setTimeout, setImmediate
// node: 12-
// always: output "run 1", "refresh", "run 2"

let runs = 0;
const timer = setTimeout(() => {
  console.log(`run ${++runs}`);
  if (runs > 1) return;
  setImmediate(() => {
    console.log('refresh');
    timer.refresh();
  });
}, 1);
