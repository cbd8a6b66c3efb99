console.log('dirname' in import.meta, 'main' in import.meta);
