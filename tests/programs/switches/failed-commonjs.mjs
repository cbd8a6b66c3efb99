process.on('unhandledRejection', (error) => console.log('unhandled', error.message));
await import('./imported/importer.mjs').catch(() => console.log('caught'));
