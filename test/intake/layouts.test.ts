import { describe, expect, it } from 'vitest';
import { expectReadAs, lines, REVIEWS, table } from './invented.ts';
import { csv, jsonLines, read, times } from './read.ts';

const pretty = (value) => JSON.stringify(value, null, 2);
const byProduct = (make) => [REVIEWS.slice(0, 6), REVIEWS.slice(6)].map((some) => make(some[0], some));
const WORD_STARS = ['', 'ONE', 'TWO', 'THREE', 'FOUR', 'FIVE'];

/** Name, content, and what must come out. The layouts are from memory. */
const LAYOUTS = [
  [
    'Amazon 2023, where the title is the headline',
    lines((r) => ({
      rating: r.stars,
      title: r.title,
      text: r.text,
      images: [],
      asin: r.code,
      parent_asin: 'B00',
      user_id: r.user,
      timestamp: r.seconds * 1000,
      helpful_vote: 1,
      verified_purchase: true,
    })),
    'text title rating:stars date productId:code',
  ],
  [
    'Amazon fine foods, whose Id numbers the rows',
    table((r) => ({
      Id: r.index + 1,
      ProductId: r.code,
      UserId: r.user,
      ProfileName: r.user,
      HelpfulnessNumerator: 1,
      Score: r.stars,
      Time: r.seconds,
      Summary: r.title,
      Text: r.text,
    })),
    'id:row text title rating:stars date productId:code',
  ],
  [
    'Amazon books, whose Id and Title are the book’s',
    table((r) => ({
      Id: r.code,
      Title: r.product,
      Price: 9.5,
      User_id: r.user,
      'review/helpfulness': '2/3',
      'review/score': r.stars,
      'review/time': r.seconds,
      'review/summary': r.title,
      'review/text': r.text,
    })),
    'text title rating:stars date productId:product',
  ],
  [
    'Amazon Alexa',
    table(
      (r) => ({
        rating: r.stars,
        date: `${8 + r.index}-Mar-24`,
        variation: 'Black',
        verified_reviews: r.text,
        feedback: 1,
      }),
      '\t',
    ),
    'text rating:stars date',
  ],
  [
    'Amazon in German',
    table(
      (r) => ({
        Titel: r.title,
        Bewertung: `${r.stars},0 von 5 Sternen`,
        Datum: `Rezension aus Deutschland vom ${8 + r.index}. März 2024`,
        Rezension: r.text,
      }),
      ';',
    ),
    'text title rating:stars date',
  ],
  [
    'Flipkart, where the summary is the review',
    table((r) => ({
      product_name: r.product,
      product_price: 3999,
      Rate: r.stars,
      Review: r.title,
      Summary: r.text,
      Sentiment: 'positive',
    })),
    'text title rating:stars productId:product',
  ],
  [
    'Google Play Console in UTF-16',
    Buffer.from(
      `\ufeff${table((r) => ({ 'Package Name': r.code, 'App Version Code': 7, 'App Version Name': '1.2', 'Review Submit Date and Time': r.iso, 'Review Submit Millis Since Epoch': r.seconds * 1000, 'Star Rating': r.stars, 'Review Title': r.title, 'Review Text': r.text, 'Developer Reply Date and Time': '2025-01-01T00:00:00Z', 'Developer Reply Text': r.reply }))}`,
      'utf16le',
    ),
    'text title rating:stars date productId:code',
  ],
  [
    'google-play-scraper',
    table((r) => ({
      reviewId: r.id,
      userName: r.user,
      content: r.text,
      score: r.stars,
      thumbsUpCount: 2,
      reviewCreatedVersion: '1.2',
      at: `${r.day} 00:00:00`,
      replyContent: r.reply,
      repliedAt: '2025-01-01 10:00:00',
      appId: r.code,
    })),
    'id text rating:stars date productId:code',
  ],
  [
    'the Google Play API',
    pretty({
      reviews: REVIEWS.map((r) => ({
        reviewId: r.id,
        authorName: r.user,
        comments: [
          { userComment: { text: r.text, lastModified: { seconds: `${r.seconds}` }, starRating: r.stars } },
          { developerComment: { text: r.reply } },
        ],
      })),
    }),
    'id text rating:stars date',
  ],
  [
    'the App Store feed',
    JSON.stringify({
      feed: {
        author: { name: { label: 'Store' } },
        entry: REVIEWS.map((r) => ({
          author: { name: { label: r.user } },
          updated: { label: r.iso },
          'im:rating': { label: `${r.stars}` },
          'im:version': { label: '2.0' },
          id: { label: r.id },
          title: { label: r.title },
          content: { label: r.text, attributes: { type: 'text' } },
          'im:voteSum': { label: '0' },
        })),
      },
    }),
    'id text title rating:stars date',
  ],
  [
    'App Store Connect',
    pretty({
      data: REVIEWS.map((r) => ({
        type: 'customerReviews',
        id: r.id,
        attributes: {
          rating: r.stars,
          title: r.title,
          body: r.text,
          reviewerNickname: r.user,
          createdDate: r.iso,
          territory: 'USA',
        },
      })),
      meta: { paging: { total: 12 } },
    }),
    'id text title rating:stars date',
  ],
  [
    'app-store-scraper',
    table((r) => ({
      '': r.index,
      date: r.day,
      review: r.text,
      rating: r.stars,
      isEdited: 'False',
      title: r.title,
      userName: r.user,
      developerResponse: `{'body': '${r.reply}'}`,
    })),
    'text title rating:stars date',
  ],
  [
    'Trustpilot Business',
    table((r) => ({
      'Review Id': r.id,
      'Review Created (UTC)': `${r.day} 00:00:00`,
      'Review Consumer User Id': r.user,
      'Review Username': r.user,
      'Review Title': r.title,
      'Review Content': r.text,
      'Review Stars': r.stars,
      'Source Of Review': 'Organic',
      'Reference Id': r.index,
      'Company Response': r.reply,
      'Company Reply Date (UTC)': '2025-01-01',
      'Business Unit Id': r.code,
    })),
    'id text title rating:stars date productId:code',
  ],
  [
    'a Trustpilot page',
    pretty(
      REVIEWS.map((r) => ({
        id: r.id,
        text: r.text,
        rating: r.stars,
        title: r.title,
        likes: 0,
        dates: { experiencedDate: '2020-01-01', publishedDate: r.iso },
        consumer: { id: r.user, displayName: r.user, numberOfReviews: 3 },
        reply: { message: r.reply, publishedDate: '2025-01-01' },
      })),
    ),
    'id text title rating:stars date',
  ],
  [
    'a Trustpilot scraper',
    table((r) => ({
      'Reviewer Name': r.user,
      'Review Count': '2 reviews',
      'Review Date': r.iso,
      Rating: `Rated ${r.stars} out of 5 stars`,
      'Review Title': r.title,
      'Review Text': r.text,
      'Date of Experience': 'May 2, 2020',
    })),
    'text title rating:stars date',
  ],
  [
    'Yotpo',
    table((r) => ({
      'Review ID': r.id,
      'Review Creation Date': r.iso,
      'Review Type': 'product_review',
      'Review Score': r.stars,
      'Review Title': r.title,
      'Review Content': r.text,
      'Sentiment Score': 0.8,
      'Comment Content': r.reply,
      'Comment Date': '2025-01-01',
      'Product ID': r.code,
      'Product Title': r.product,
      'Product Description': r.reply,
      'Reviewer Display Name': r.user,
    })),
    'id text title rating:stars date productId:product',
  ],
  [
    'the Yotpo widget, with products listed first',
    pretty({
      response: {
        bottomline: { average_score: 4.2 },
        products: [{ id: 1, name: 'Brio Kettle', description: 'A kettle for all', score: 4.2 }],
        reviews: REVIEWS.map((r) => ({
          id: r.id,
          score: r.stars,
          votes_up: 0,
          content: r.text,
          title: r.title,
          created_at: r.iso,
          deleted: false,
          comment: { content: r.reply },
        })),
      },
    }),
    'id text title rating:stars date',
  ],
  [
    'Loox',
    table((r) => ({
      id: r.id,
      status: 'Active',
      rating: r.stars,
      email: 'a@example.com',
      img: '',
      nickname: r.user,
      full_name: r.user,
      review: r.text,
      date: r.iso,
      productId: r.code,
      handle: r.product,
      variant: '',
      reply: r.reply,
      replied_at: '',
    })),
    'id text rating:stars date productId:code',
  ],
  [
    'Okendo',
    table((r) => ({
      name: r.user,
      body: r.text,
      handle: r.code,
      rating: r.stars,
      dateCreated: r.iso,
      email: '',
      isApproved: 'TRUE',
      isRecommended: 'TRUE',
      reply: r.reply,
      replyDateCreated: '2025-01-01',
      title: r.title,
      sku: `S${r.index}`,
    })),
    'text title rating:stars date productId:code',
  ],
  [
    'Stamped',
    table((r) => ({
      id: r.id,
      product_id: r.code,
      product_handle: r.code,
      productUrl: 'https://example.com/p',
      productTitle: r.product,
      rating: r.stars,
      title: r.title,
      author: r.user,
      body: r.text,
      created_at: r.us,
      published: 'TRUE',
      reply: r.reply,
      recommended: 'TRUE',
      votes_up: 1,
    })),
    'id text title rating:stars date productId:product',
  ],
  [
    'WooCommerce',
    table((r) => ({
      comment_ID: r.id,
      comment_post_ID: 7,
      product_SKU: r.code,
      comment_author: r.user,
      comment_date: `${r.day} 00:00:00`,
      comment_content: r.text,
      comment_approved: 1,
      rating: r.stars,
    })),
    'id text rating:stars date productId:code',
  ],
  [
    'Bazaarvoice',
    pretty({
      Limit: 12,
      Results: REVIEWS.map((r) => ({
        Id: r.id,
        ProductId: r.code,
        Rating: r.stars,
        RatingRange: 5,
        Title: r.title,
        ReviewText: r.text,
        SubmissionTime: r.iso,
        SecondaryRatings: { Value: { Value: 1 } },
        ClientResponses: [{ Response: r.reply }],
      })),
    }),
    'id text title rating:stars date productId:code',
  ],
  [
    'Yelp',
    lines((r) => ({
      review_id: r.id,
      user_id: r.user,
      business_id: r.code,
      stars: r.stars,
      useful: 1,
      funny: 0,
      cool: 0,
      text: r.text,
      date: `${r.day} 00:00:00`,
    })),
    'id text rating:stars date productId:code',
  ],
  [
    'Google Maps by Apify, where the title is the place and the name the reviewer',
    pretty(
      REVIEWS.map((r) => ({
        title: r.product,
        totalScore: 4.3,
        name: r.user,
        text: r.text,
        textTranslated: r.reply,
        publishAt: '2 months ago',
        publishedAtDate: r.iso,
        reviewId: r.id,
        stars: r.stars,
        rating: null,
        responseFromOwnerText: r.reply,
        reviewDetailedRating: { Food: 1 },
        placeId: r.code,
        scrapedAt: '2025-01-01',
      })),
    ),
    'id text rating:stars date productId:product',
  ],
  [
    'Google Maps by Outscraper, where the rating is the place’s',
    table((r) => ({
      query: 'kettles',
      name: r.product,
      place_id: r.code,
      reviews: 210,
      rating: 4.3,
      review_id: r.id,
      author_title: r.user,
      review_text: r.text,
      owner_answer: r.reply,
      review_rating: r.stars,
      review_timestamp: r.seconds,
      review_datetime_utc: `${r.us} 00:00:00`,
      reviews_id: 77,
    })),
    'id text rating:stars date productId:product',
  ],
  [
    'places that each list their reviews',
    pretty(
      byProduct((first, some) => ({
        reviews: some.map((r) => ({ author_name: r.user, rating: r.stars, text: r.text, time: r.seconds })),
        name: first.product,
        rating: 4.4,
      })),
    ),
    'text rating:stars date productId:product',
  ],
  [
    'Google Business Profile',
    pretty({
      reviews: REVIEWS.map((r) => ({
        reviewer: { displayName: r.user },
        starRating: WORD_STARS[r.stars],
        comment: r.text,
        createTime: r.iso,
        updateTime: r.iso,
        reviewReply: { comment: r.reply },
        name: `accounts/1/reviews/${r.id}`,
      })),
    }),
    'id text rating:stars date',
  ],
  [
    'Steam, a page a line',
    jsonLines(
      byProduct((_, some) => ({
        success: 1,
        query_summary: { review_score: 8 },
        reviews: some.map((r) => ({
          recommendationid: r.id,
          author: { playtime_forever: 40000 },
          review: r.text,
          timestamp_created: r.seconds,
          voted_up: r.stars > 3,
          votes_up: 2,
          weighted_vote_score: '0.52',
        })),
      })),
    ),
    'id text thumbs date',
  ],
  [
    'Steam on Kaggle, where the title is the game',
    table((r) => ({
      date_posted: r.day,
      funny: 0,
      helpful: 2,
      hour_played: 30,
      recommendation: r.stars > 3 ? 'Recommended' : 'Not Recommended',
      review: r.text,
      title: r.product,
    })),
    'text thumbs date productId:product',
  ],
  [
    'Booking on Kaggle',
    table((r) => ({
      Hotel_Address: '1 Long Road',
      Additional_Number_of_Scoring: 194,
      Review_Date: r.us,
      Average_Score: 7.7,
      Hotel_Name: r.product,
      Negative_Review: r.cons,
      Review_Total_Negative_Word_Counts: 9,
      Positive_Review: r.pros,
      Reviewer_Score: r.ten,
      Tags: "[' Leisure trip ']",
      days_since_review: '3 days',
    })),
    'pros cons rating:ten date productId:product',
  ],
  [
    'the Booking extranet',
    table((r) => ({
      'Review date': r.day,
      'Guest name': r.user,
      'Reservation number': r.index,
      'Review title': r.title,
      'Positive review': r.pros,
      'Negative review': r.cons,
      'Review score': r.ten,
      Staff: 7.5,
      Cleanliness: 5,
      'Property reply': r.reply,
    })),
    'title pros cons rating:ten date',
  ],
  [
    'TripAdvisor by Apify',
    pretty(
      REVIEWS.map((r) => ({
        id: r.id,
        title: r.title,
        locationId: r.code,
        publishedDate: r.day,
        rating: r.stars,
        travelDate: '2020-01',
        text: r.text,
        user: { name: r.user },
        ownerResponse: { text: r.reply },
        subratings: [{ name: 'Value', value: 1 }],
        placeInfo: { name: r.product, rating: 4.5 },
      })),
    ),
    'id text title rating:stars date productId:product',
  ],
  [
    'TripAdvisor with sub-ratings',
    lines((r) => ({
      ratings: { service: 1, overall: r.stars, value: 2 },
      title: r.title,
      text: r.text,
      author: { id: r.user },
      date_stayed: 'May 2020',
      offering_id: r.code,
      date: r.words,
      id: r.id,
    })),
    'id text title rating:stars date productId:code',
  ],
  [
    'G2',
    table((r) => ({
      'Product Name': r.product,
      Title: r.title,
      'Star Rating': r.stars,
      'What do you like best about the product?': r.pros,
      'What do you dislike about the product?': r.cons,
      'Submitted At': r.words,
      'Company Size': 'Small',
    })),
    'title pros cons rating:stars date productId:product',
  ],
  [
    'Glassdoor',
    table((r) => ({
      firm: r.product,
      date_review: r.day,
      job_title: 'Analyst',
      overall_rating: r.stars,
      work_life_balance: 1,
      headline: r.title,
      pros: r.pros,
      cons: r.cons,
    })),
    'title pros cons rating:stars date productId:product',
  ],
  [
    'drug reviews',
    table(
      (r) => ({
        uniqueID: r.id,
        drugName: r.product,
        condition: 'Thirst',
        review: r.text,
        rating: r.ten,
        date: r.words,
        usefulCount: 3,
      }),
      '\t',
    ),
    'id text rating:ten date productId:product',
  ],
  [
    'clothing reviews',
    table((r) => ({
      '': r.index,
      'Clothing ID': r.code,
      Age: 33,
      Title: r.title,
      'Review Text': r.text,
      Rating: r.stars,
      'Recommended IND': 1,
      'Positive Feedback Count': 4,
      'Class Name': 'Knits',
    })),
    'text title rating:stars productId:code',
  ],
  [
    'schema.org',
    pretty(
      byProduct((first, some) => ({
        '@type': 'Product',
        name: first.product,
        description: first.reply,
        review: some.map((r) => ({
          '@type': 'Review',
          datePublished: r.day,
          reviewBody: r.text,
          headline: r.title,
          reviewRating: { ratingValue: r.ten, bestRating: 10 },
        })),
      })),
    ),
    'text title rating:ten date productId:product',
  ],
  [
    'Google Forms',
    table((r) => ({
      Timestamp: `${r.eu} 00:00:00`,
      'Email Address': 'a@example.com',
      'How would you rate your order?': r.stars,
      'Tell us why you gave that score': r.text,
    })),
    'text rating:stars date',
  ],
  [
    'Qualtrics, with three header rows',
    csv([
      ['EndDate', 'ResponseId', 'Q1', 'Q2'],
      [
        'End Date',
        'Response ID',
        'On a scale of 1 to 10, how satisfied are you?',
        'Any comments on your visit?',
      ],
      times(4, (index) => `{"ImportId":"QID${index}"}`),
      ...REVIEWS.map((r) => [r.day, r.id, r.ten, r.text]),
    ]),
    'id text rating:ten date',
  ],
  [
    'SurveyMonkey, with two',
    csv([
      ['Respondent ID', 'End Date', 'How would you rate us?', 'What did you like?', 'What could we improve?'],
      ['', '', 'Response', 'Open-Ended Response', 'Open-Ended Response'],
      ...REVIEWS.map((r) => [r.id, r.us, r.stars, r.pros, r.cons]),
    ]),
    'id pros cons rating:stars date',
  ],
  [
    'pandas, column by column',
    JSON.stringify({ review: { ...REVIEWS.map((r) => r.text) }, stars: { ...REVIEWS.map((r) => r.stars) } }),
    'text rating:stars',
  ],
  ...Object.entries({
    'a list for each column': { review: REVIEWS.map((r) => r.text), stars: REVIEWS.map((r) => r.stars) },
    'pandas, split': {
      columns: ['review', 'stars'],
      index: REVIEWS.map((r) => r.index),
      data: REVIEWS.map((r) => [r.text, r.stars]),
    },
    'pandas, by index': Object.fromEntries(REVIEWS.map((r) => [r.index, { review: r.text, stars: r.stars }])),
    'Hugging Face rows': {
      rows: REVIEWS.map((r) => ({ row_idx: r.index, row: { review: r.text, stars: r.stars } })),
    },
  }).map(([name, value]) => [name, pretty(value), 'text rating:stars']),
  [
    'products that list bare texts',
    pretty(byProduct((first, some) => ({ product: first.product, reviews: some.map((r) => r.text) }))),
    'text productId:product',
  ],
  [
    'lists under their products’ names',
    pretty(
      Object.fromEntries(
        byProduct((first, some) => [first.product, some.map((r) => ({ comment: r.text, stars: r.stars }))]),
      ),
    ),
    'text rating:stars productId:product',
  ],
  ['a table without a header', csv(REVIEWS.map((r) => [r.stars, r.day, r.text])), 'text rating:stars date'],
  [
    'no header, and a word beside each rating',
    csv(REVIEWS.map((r) => [r.user.replace(/\d/g, ''), `bintang ${r.stars}`, r.text])),
    'text rating:stars',
  ],
  ['no header, and only words', csv(REVIEWS.map((r) => [r.product, r.text])), 'text'],
  ['one column with bare commas', ['review', ...REVIEWS.map((r) => r.text)].join('\n'), 'text'],
  ['plain lines', REVIEWS.map((r) => r.text).join('\n'), 'text'],
  [
    'names that say nothing',
    table((r) => ({ zq: r.user, wv: `${r.stars}/5`, kj: r.words, hh: r.text })),
    'text rating:stars date',
  ],
];

describe('an export is read with no options', () => {
  it.each(LAYOUTS)('%s', (_, content, wanted) => expectReadAs(content, wanted));
});

describe('the choice of columns', () => {
  const twoAnswers = table((r) => ({
    'Why did you buy it?': r.pros,
    'Why did you return it?': r.cons,
    Stars: r.stars,
  }));

  it('is said, with the scale and the date order', async () => {
    const { notes } = await read(table((r) => ({ Body: r.text, Score: r.ten, Posted: r.eu })));
    expect(notes).toContain('text = "Body", rating = "Score", createdAt = "Posted"');
    expect(notes).toContain('ratings are taken as 1 to 10');
    expect(notes).toContain('day first, as in "13/03/2024" on line 7');
  });

  it('stops where two nameless columns could be the text, or two columns the rating', async () => {
    await expect(read(csv(REVIEWS.map((r) => [r.stars, r.pros, r.cons])))).rejects.toThrow(
      /"2", "3".*--map text=/,
    );
    const subRatings = table((r) => ({ text: r.text, food_rating: r.stars, service_rating: r.stars }));
    await expect(read(subRatings)).rejects.toThrow(/food_rating.*service_rating.*--map rating=/);
  });

  it('stops where no column holds text', async () => {
    await expect(read('sku,price\nA1,3.5\nA2,4')).rejects.toThrow(/--map text=.*"sku", "price"/);
  });

  it('follows --map, by name or number, and leaves out a field that is mapped to nothing', async () => {
    const { reviews } = await read(twoAnswers, { map: ['text=why did you return it', 'pros=1,rating='] });
    expect(reviews[0]).toMatchObject({ text: REVIEWS[0].cons, pros: REVIEWS[0].pros });
    expect(reviews[0].rating).toBeUndefined();
    await expect(read(twoAnswers, { map: ['text=Body'] })).rejects.toThrow('there is no column "Body"');
    await expect(read(twoAnswers, { map: ['words=1'] })).rejects.toMatchObject({ name: 'UsageError' });
  });

  it('says why a column with a telling name is left out', async () => {
    const { notes } = await read(table((r) => ({ text: r.text, date: `${r.index + 2} weeks ago` })));
    expect(notes).toContain('"date" is not used as createdAt: it holds values such as "2 weeks ago"');
  });

  it('takes no remark that is the same in every row for the text', async () => {
    const { reviews } = await read(table((r) => ({ pros: r.pros, comment: 'checked' })));
    expect(reviews[0].text).toBeUndefined();
  });

  it('takes the whole of a text that is a list of paragraphs', async () => {
    const { reviews } = await read(lines((r) => ({ body: [r.text, r.pros], stars: r.stars })));
    expect(reviews[0].text).toBe(`${REVIEWS[0].text}\n${REVIEWS[0].pros}`);
  });

  it.each(['pros/0,pros/1', 'pros.0,pros.1', 'pros[0],pros[1]'])(
    'joins a list that is spread over %s',
    async (names) => {
      const { reviews } = await read(
        `rating,text,${names}\n5,It works well,Fast search,Nice editor\n3,It is fine,Good API,`,
      );
      expect(reviews.map(({ pros }) => pros)).toEqual(['Fast search\nNice editor', 'Good API']);
    },
  );

  it('refuses a table that holds several reviews a row, and does not read only the first', async () => {
    const table = 'asin,reviews/0/text,reviews/1/text\nB01,It works well for us,It broke in a week';
    await expect(read(table)).rejects.toThrow(/several reviews.*reviews\/1\/text/);
  });

  it('keeps reviews that name no product apart, even from the one that is asked for, and says so', async () => {
    const { reviews, notes } = await read('product,text\nKettle,Fine\n,Quick delivery', {
      product: 'Kettle',
    });
    expect(reviews.map(({ productId }) => productId)).toEqual(['Kettle', 'export']);
    expect(notes).toContain('name no product, and so are kept together as "export": 1');
  });

  it('takes an empty product column for none', async () => {
    const { reviews } = await read('sku,body\n,Fine', { product: 'Kettle' });
    expect(reviews[0].productId).toBe('Kettle');
  });

  it('points out two spellings of a product', async () => {
    expect((await read('product,text\nKettle,Fine\nKETTLE.,Good')).notes).toContain(
      '"KETTLE." and "Kettle" are spelt',
    );
  });

  it('takes in a JSON field that first appears late', async () => {
    const early = times(3000, (index) => ({ body: `Review number ${index} says that it is fine.` }));
    const { reviews } = await read(jsonLines([...early, { body: 'Leaks.', headline: 'No', stars: 1 }]));
    expect(reviews.at(-1)).toMatchObject({ text: 'Leaks.', title: 'No', rating: 1 });
  });
});
