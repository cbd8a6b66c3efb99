console.log(Object.hasOwn(module, 'parent'));
