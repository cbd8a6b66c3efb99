console.log(setTimeout(() => {}));
