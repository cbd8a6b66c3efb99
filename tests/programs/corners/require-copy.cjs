console.log(typeof Object.assign((id) => require(id), require).extensions);
