process.getBuiltinModule('os').extra = 1;
import('os').then((os) => console.log(os.extra));
