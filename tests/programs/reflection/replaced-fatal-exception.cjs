// process._fatalException decides what an uncaught exception does.
process._fatalException = (error) => (console.log(error.message), true);
setTimeout(() => {
  throw new Error('late');
}, 1);
