console.log(false, 'a');
