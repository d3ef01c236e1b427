import { subscribe } from 'aspectrank';

const url = process.argv[2] ?? 'http://127.0.0.1:7420';

subscribe(url, { types: ['ranking'], token: process.env.ASPECTRANK_TOKEN }).subscribe((ranking) => {
  console.log(JSON.stringify([ranking.productId, ranking.reviews, ranking.aspects[0]?.id]));
});
