/** The tags of a world's bodies. They stay in JavaScript, so they can be any value. */

import type { Body, SensorEvent } from "./results.js";
import type { Tape } from "./tape.js";

export class Tags<Tag> {
  #tags = new Map<Body, Tag>();
  /** The tagged bodies that an event has named. Only these can have an exit to come when they are removed. */
  #named = new Set<Body>();
  /** Those of them that were removed since events were last read. */
  #departed: Body[] = [];

  get(body: Body): Tag | undefined {
    return this.#tags.get(body);
  }

  add(body: Body, tag: Tag | undefined): Body {
    if (tag !== undefined) this.#tags.set(body, tag);
    return body;
  }

  remove(body: Body): void {
    if (this.#named.delete(body)) this.#departed.push(body);
    else this.#tags.delete(body);
  }

  readEvents(tape: Tape): SensorEvent<Tag>[] {
    const events = tape.list((): SensorEvent<Tag> => {
      const kind = tape.flag() ? "enter" : "exit";
      const [sensor, actor] = tape.vector();
      return { kind, sensor, actor, sensorTag: this.get(sensor), actorTag: this.get(actor) };
    });
    for (const body of this.#departed.splice(0)) this.#tags.delete(body);
    for (const { sensor, actor } of events) {
      if (this.#tags.has(sensor)) this.#named.add(sensor);
      if (this.#tags.has(actor)) this.#named.add(actor);
    }
    return events;
  }

  copy(): Tags<Tag> {
    const copy = new Tags<Tag>();
    copy.#tags = new Map(this.#tags);
    copy.#named = new Set(this.#named);
    copy.#departed = [...this.#departed];
    return copy;
  }
}
