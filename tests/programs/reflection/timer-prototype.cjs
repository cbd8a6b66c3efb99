// The oracle's timers have other members than Node's.
console.log(Object.getOwnPropertyNames(Object.getPrototypeOf(setTimeout(() => {}))));
