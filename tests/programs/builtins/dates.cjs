// Parses dates in each format that the oracle claims to read as V8 does.
const dates = ['2020', '2020-02', '2020-02-29', '2021-02-31', '0001-01-01', '+012345-09-13',
  '-000001-12-31'];
const times = ['00:00', '23:59:59', '09:05:01.007'];
const written = ['1 Mar 2020', '01 March 2020', 'Sun, 31 Apr 1999', 'Mon Feb 30 2021',
  'September 9, 1000', 'Tue, Dec 25, 9999'];

const texts = ['', 'garbage', 'March', 'Invalid Date', 'GMT', ...dates, ...written];
for (const time of times) {
  texts.push(`2021-02-31 ${time}`, `1999-12-01 ${time}`);
  for (const zone of ['', 'Z', '+05:30', '-0800'])
    for (const date of dates) texts.push(`${date}T${time}${zone}`);
  for (const zone of ['', ' GMT', ' UTC', ' GMT+0530', ' UTC-08:00'])
    for (const date of written) texts.push(`${date} ${time}${zone}`);
}
for (const text of texts) console.log(text, Date.parse(text), new Date(text).getHours());
console.log(String(new Date(NaN)), new Date(2020, 0, 31, 25).toDateString());
