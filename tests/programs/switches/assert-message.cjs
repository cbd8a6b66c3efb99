try {
  require('assert').strictEqual(1, 2, 'mine');
} catch (error) {
  console.log(error.message);
}
