# Synthetic: see README.md.
category: hotels
products:
  - id: hotel-ombrelune
    name: Hotel Ombrelune (synthetic)
    reviews: 600
    usualRating: 3.6
    sources: [booking-site, guest-survey]
    aspects:
      staff: [0.42, 0.85, 0.85]
      lobby: [0.42, 0.8, 0]
      room: [0.4, 0.55, 0.85]
      location: [0.36, 0.92, 0.35]
      breakfast: [0.28, 0.7, 0.4]
      bathroom: [0.18, 0.3, 0.6]
      bed: [0.18, 0.8, 0.4]
      wifi: [0.1, 0.3, 0.25]
      parking: [0.08, 0.2, 0.15]
    remarks:
      charged twice: [0.04, 1.6]
      long wait: [0.06, 0.7]
      kettle: [0.05, 0.1]
      rival: [0.025, 0.5]
context:
  - "We stayed {two|three|four} nights {for our anniversary|with the children|on the way to the coast}."
  - "I was in town for {a conference|a wedding|work}."
  - "This was our {first|second|third} visit."
  - "We booked {at the last minute|months ahead}."
aspects:
  staff:
    praise:
      - "the staff were {friendly|warm|welcoming} and {helpful|attentive|efficient}{| from start to finish}"
      - "{wonderful|lovely|excellent} staff{|, who remembered our names|, who found us a table on a Saturday night}"
      - "the staff {could not have been kinder|were brilliant|were so helpful}{| when our train was cancelled}"
    complaints:
      rude:
        - "the staff were {rude|unfriendly|dismissive}{| at the front desk| when we asked to move}"
        - "{rude|surly} staff{|, who rolled their eyes at every question}"
      lost booking:
        - "the {careless|disorganised} staff {lost our booking|had no record of our reservation}"
  lobby:
    praise:
      - "the lobby is {beautiful|elegant|gorgeous}{|, all brass and ferns|, with a huge old clock}"
      - "{stunning|charming|lovely} lobby{| with a real fire| under a glass roof}"
      - "we {loved|admired|liked} the {grand|tiled|bright} lobby"
    complaints:
      crowded:
        - "the lobby is {cramped|crowded|packed}{| in the mornings| with tour groups}"
      gloomy:
        - "the lobby is {gloomy|too dark|badly lit}"
  room:
    praise:
      - "our room was {spacious|bright|quiet} and {spotless|comfortable|beautifully furnished}"
      - "{lovely|great|charming} room{| on the top floor| overlooking the courtyard}"
      - "the room was {even better|nicer} than in the pictures"
    complaints:
      noisy:
        - "our room was {noisy|so loud} {from the street|with traffic} {all night|until three}"
        - "the room was so noisy that {we could not sleep|traffic kept us awake}"
      tiny:
        - "our room was {tiny|cramped|far too small}{|, with no space for a suitcase}"
        - "{tiny|cramped} room{|, we could barely walk around}"
      hot:
        - "the room was {far too hot|stifling|unbearably warm}{| at night| for the whole stay}"
      damp:
        - "the room {smelled damp|had a musty smell|stank of damp}"
  location:
    praise:
      - "the location is {perfect|ideal|excellent}{|, five minutes from the old town|, right by the river}"
      - "{great|superb|convenient} location{| for the museums| near the station}"
    complaints:
      steep:
        - "the location is {inconvenient|awkward}, {at the top of a steep hill|up a long climb}"
  breakfast:
    praise:
      - "breakfast was {delicious|generous|excellent}{|, with bread still warm|, and served until eleven}"
      - "we {loved|really enjoyed} the breakfast{| on the terrace}"
    complaints:
      cold:
        - "breakfast was {cold|stone cold|served lukewarm}{| on both mornings}"
      runs out:
        - "breakfast {had run out|was mostly gone} {by nine|before we came down}"
  bathroom:
    praise:
      - "the bathroom was {modern|spotless|roomy}{| and well lit}"
    complaints:
      mould:
        - "the bathroom was {mouldy|black with mould}{| around the tiles| in every corner}"
        - "{dirty|grimy} bathroom, with mould {on the ceiling|in the grout}"
      no hot water:
        - "the bathroom had no hot water{| in the morning| after eight}"
      floods:
        - "the bathroom {flooded|was under water} {every morning|after each shower}"
  bed:
    praise:
      - "the bed was {wonderfully|very|extremely} comfortable{|, I slept for ten hours}"
      - "{great|huge, comfortable} bed"
    complaints:
      sags:
        - "the bed {was lumpy and sagged|sagged badly} in the middle"
      hard:
        - "the bed was {too hard|as hard as a board}"
  wifi:
    praise:
      - "the wifi was {fast|reliable} {and free|on every floor}"
    complaints:
      slow:
        - "the wifi was {slow|painfully slow|too slow to use}{| in the evenings}"
      drops:
        - "the wifi {kept dropping|cut out all the time}{| above the second floor}"
  parking:
    praise:
      - "parking was {easy|convenient}"
    complaints:
      full:
        - "parking is {a nightmare|difficult|terrible}, with {six spaces for sixty guests|never a free space}"
      dear:
        - "parking {is far too expensive|costs a ridiculous forty a night}"
remarks:
  charged twice:
    - "they {charged my card twice|billed us twice}{| for the same night}"
    - "{we were|I was} {charged twice|double charged}{| and had to chase the refund}"
  long wait:
    - "we {waited|queued for} {an hour|forty minutes|ages} to check in"
    - "it took {over an hour|forever} to check in"
  kettle:
    - "{I wish there had been|it would be nice to have} {a kettle|a kettle and some tea}"
    - "please {provide|add} {kettles|tea and coffee making facilities}"
  rival:
    - "next time we will {stay at|book|go back to} the Marovane"
    - "the Marovane {next door|across the square} is {better|much nicer}"
