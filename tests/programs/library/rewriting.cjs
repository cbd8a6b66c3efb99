// Syntax around the constructs that the oracle rewrites must keep its meaning.
/* eslint stylistic/semi: off, no-var: off -- Missing semicolons and var are under test. */
class Base {
  get label() { return `base of ${this.name}` }
  async *items() { yield 'inherited' }
}

class Derived extends Base {
  name = 'derived'
  async *items(first = 'default', { second } = { second: 2 }) {
    yield (() => super.label)()
    yield* super.items()
    yield [first, second, arguments.length].join()
    await 0
    await 1
    ;[first] = [await 'assigned']
    return(await first)
  }
}

async function/* gap */*strict() { 'use strict'
  yield typeof this
  const short = { strict, [await 'key']: await 'value' }
  yield `${await short.key}${typeof await 1}`
  yield
  for (const f of [async () => await 'arrow']) yield f()
  return 1, 2
}

const holder = { stack: [1], nested: null }
holder.stack.push(holder['stack'].length, holder.nested?.deep.stack)
holder.stack = holder.stack.join()
console.log(holder.stack)

;(async () => {
  for await (const item of new Derived().items(undefined)) console.log(item)
  for // a comment
    await (const
      item of
      strict()) console.log(String(item))
  const closures = []
  for await (const { a, b = await 'b' } of [{ a: 1 }, { a: 2, b: 3 }]) closures.push(() => a + b)
  console.log(closures.map((f) => f()).join())
  const error = 'not shadowed'
  if (error) for await ([holder.x] of [[error]]) console.log(holder.x); else console.log('never')
  outer: // a comment
  for await (var row of [[1, 2], [3, 4]]) for await (const cell of row) {
    console.log(cell)
    continue outer
  }
  console.log(row.join(), Object.prototype.toString.call(strict()))
  console.log(strict() instanceof strict, strict.name)
})()
