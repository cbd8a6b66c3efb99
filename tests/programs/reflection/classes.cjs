// performance is an EventTarget, and cluster an emitter.
console.log(performance instanceof EventTarget, performance.constructor.name, `${performance}`);
console.log(typeof Object.getPrototypeOf(performance).now);
console.log(require('cluster') instanceof require('events'));
