// title: A timer that refreshes itself runs again and holds the loop open
// rules: timer-refresh
// needs: setTimeout
// node: 12-
// always: output "run 1", "run 2", "run 3"

let runs = 0;
const timer = setTimeout(() => {
  console.log(`run ${++runs}`);
  if (runs < 3) timer.refresh();
}, 1);
