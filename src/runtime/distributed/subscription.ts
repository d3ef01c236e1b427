import { setMaxListeners } from 'node:events';
import type { KafkaMessage } from 'kafkajs';
import { from, mergeAll, mergeMap, Observable } from 'rxjs';
import { type Publication, parsePublication } from '../../messages/publication.ts';
import type { Connections } from './connections.ts';
import { Follower } from './kafka/follower.ts';
import type { Position } from './kafka/reader.ts';
import { PUBLISHED_TOPICS } from './topics.ts';

const PAGE_MESSAGES = 500;

/** Where the published topics stood at a moment just past, or where they end now. */
export async function positionsAt({ topics, reader }: Connections, time?: number): Promise<Position[]> {
  const places = PUBLISHED_TOPICS.flatMap((topic) => topics.places(topic));
  const ends = await reader.offsets(places, 'end');
  const since = time === undefined ? ends : await reader.offsets(places, time);
  return places.map((place, index) => ({
    ...place,
    offset: since[index] < 0 ? ends[index] : Math.min(since[index], ends[index]),
  }));
}

/** What is published from some positions on. It needs no consumer group, and so starts at once. */
export function followPublications(
  connections: Connections,
  findStart: () => Promise<Position[]>,
): Observable<Publication> {
  return new Observable((subscriber) => {
    const follower = new Follower(connections);
    const stopping = new AbortController();
    const { signal } = stopping;
    setMaxListeners(0, signal);
    subscriber.add(() => {
      stopping.abort();
      void follower.close();
    });
    return from(connections.outages.persist('read the published topics', findStart, signal))
      .pipe(
        mergeAll(),
        mergeMap((position) => follower.follow(position, PAGE_MESSAGES, signal)),
        mergeMap(({ messages }) => publicationsIn(messages)),
      )
      .subscribe(subscriber);
  });
}

export function publicationsIn(messages: readonly KafkaMessage[]): Publication[] {
  return messages.flatMap(({ value }) => parsePublication(String(value)) ?? []);
}
