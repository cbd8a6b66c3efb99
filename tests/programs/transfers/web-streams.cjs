const source = ReadableStream.from(['a', { b: 1 }]);
const filter = new TransformStream({
  transform(chunk, controller) {
    console.log('transform', chunk);
    controller.enqueue(chunk);
  },
});
const [newSource, newFilter] = structuredClone([source, filter], { transfer: [source, filter] });
console.log(source.locked, newSource.locked);

(async () => {
  for await (const chunk of newSource.pipeThrough(newFilter)) console.log(chunk);
  console.log('end');
})();

(function count(turn) {
  console.log('turn', turn);
  if (turn < 14) setImmediate(count, turn + 1);
})(0);
