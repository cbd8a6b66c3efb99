for (let n = 0; n < 3000; n++) setTimeout(console.log, 0, n);
