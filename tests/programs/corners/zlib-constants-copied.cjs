console.log({ ...require('zlib').constants }.Z_FINISH);
