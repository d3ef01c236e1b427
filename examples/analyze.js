import { analyze } from 'aspectrank';

const { products, queries } = await analyze([
  { productId: 'kettle', rating: 1, text: 'The lid broke in a week.' },
  { productId: 'kettle', rating: 2, text: 'Nice color, but the lid is flimsy.' },
  { productId: 'kettle', rating: 5, text: 'The handle is comfortable.' },
]);

for (const { id, positive, negative } of products[0].ranking.aspects) {
  console.log(`${id}: ${positive} for, ${negative} against`);
}

const answer = await queries.answer('kettle', 'What is wrong with the lid?', { words: 50, top: 0 });
for (const { text } of answer.sentences) console.log(text);
