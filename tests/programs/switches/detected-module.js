// No package.json gives this file a type.
import 'node:fs';

console.log('a module');
