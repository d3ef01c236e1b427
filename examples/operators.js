import { rankOpinions, tagReviews } from 'aspectrank';
import { filter, from } from 'rxjs';

from([
  { productId: 'kettle', rating: 1, text: 'The lid is terrible.' },
  { productId: 'toaster', rating: 5, text: 'The price is excellent.' },
])
  .pipe(
    tagReviews(),
    rankOpinions({ words: 50 }),
    filter((message) => message.type === 'ranking'),
  )
  .subscribe(({ productId, aspects }) => console.log(`${productId}: ${aspects[0].id}`));
