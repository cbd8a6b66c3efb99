// The same for an ES module.

import { setTimeout } from 'node:timers/promises';

console.log(await setTimeout(1, 'value'));
