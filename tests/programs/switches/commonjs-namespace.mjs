import * as named from './imported/named.cjs';

console.log(Object.keys(named));
