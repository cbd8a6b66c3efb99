import * as named from './imported/getter.cjs';

console.log(named.one);
