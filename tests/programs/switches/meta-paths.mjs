console.log(typeof import.meta.filename, typeof import.meta.dirname);
