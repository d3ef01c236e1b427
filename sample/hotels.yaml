# Synthetic: see README.md.
category: hotels
products:
  - id: hotel-ombrelune
    name: Hotel Ombrelune (synthetic)
    reviews: 600
    usualRating: 3.5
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
      - "the staff were {rude|unhelpful|indifferent}{| when we asked to move| at every turn}"
      - "{unfriendly|careless|dismissive} staff{|, who lost our booking}"
  lobby:
    praise:
      - "the lobby is {beautiful|elegant|gorgeous}{|, all brass and ferns|, with a huge old clock}"
      - "{stunning|charming|lovely} lobby{| with a real fire| under a glass roof}"
      - "we {loved|admired|liked} the {grand|tiled|bright} lobby"
    complaints:
      - "the lobby is {gloomy|cramped|crowded}{| in the mornings}"
      - "the lobby {looks dated|felt cold|was noisy}"
  room:
    praise:
      - "our room was {spacious|bright|quiet} and {spotless|comfortable|beautifully furnished}"
      - "{lovely|great|charming} room{| on the top floor| overlooking the courtyard}"
      - "the room was {even better|nicer} than in the pictures"
    complaints:
      - "our room was {tiny|dark|stuffy} and {shabby|noisy|dirty}"
      - "the room {smelled damp|was far too hot|was badly worn}{| for the whole stay}"
      - "{cramped|dreary|tired} room{| facing the bins| next to the lift shaft}"
  location:
    praise:
      - "the location is {perfect|ideal|excellent}{|, five minutes from the old town|, right by the river}"
      - "{great|superb|convenient} location{| for the museums| near the station}"
    complaints:
      - "the location is {inconvenient|awkward}{|, at the top of a steep hill}"
  breakfast:
    praise:
      - "breakfast was {delicious|generous|excellent}{|, with bread still warm|, and served until eleven}"
      - "we {loved|really enjoyed} the breakfast{| on the terrace}"
    complaints:
      - "breakfast was {cold|bland|disappointing}{| on both mornings|, and mostly gone by nine}"
  bathroom:
    praise:
      - "the bathroom was {modern|spotless|roomy}{| and well lit}"
    complaints:
      - "the bathroom was {mouldy|grimy|dated}{| and cramped|, with a cracked basin}"
      - "{dirty|tiny|smelly} bathroom{|, which flooded every morning}"
  bed:
    praise:
      - "the bed was {wonderfully|very|extremely} comfortable{|, I slept for ten hours}"
      - "{great|huge, comfortable} bed"
    complaints:
      - "the bed was {lumpy|too hard|uncomfortable}{| and sagged in the middle}"
  wifi:
    praise:
      - "the wifi was {fast|reliable} {and free|on every floor}"
    complaints:
      - "the wifi was {slow|unreliable|useless}{| above the second floor| in the evenings}"
  parking:
    praise:
      - "parking was {easy|convenient}"
    complaints:
      - "parking is {a nightmare|difficult|terrible}{|, with six spaces for sixty guests}"
