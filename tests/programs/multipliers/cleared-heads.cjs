const heads = [];
for (let ms = 12; ms > 0; ms--) heads.push(setTimeout(() => {}, ms));
for (let ms = 12; ms > 0; ms--) setTimeout(() => console.log(ms), ms);
heads.forEach(clearTimeout);
