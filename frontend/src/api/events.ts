import { type Query, type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { call, type CallName } from "./client";
import type { events } from "./types.gen";

/** The topics that can change a call's answer. A call not listed follows every topic but "folder". */
const topics: Partial<Record<CallName, string[]>> = {
  "cards/diff": [],
  "cards/input": ["card"],
  "cards/groups": ["card", "action"],
  "cards/rows": ["card", "action"],
  "folder/list": ["folder", "card", "workspace"],
  "folder/suggestions": ["folder", "workspace"],
  "folder/thumbnail": [],
  "history/version": [],
  "workspace/likely": ["workspace"],
};

function isTouched(query: Query, { topic, id }: events.Event): boolean {
  const [name, input] = query.queryKey as [CallName, { id?: string; card?: string }];
  const listed = topics[name];
  if (!listed) return topic !== "folder";
  const card = input.id ?? input.card;
  return listed.includes(topic) && (topic !== "card" || !id || card === id);
}

const queued = new WeakMap<Query, Promise<void>>();

// An answer on its way may predate the event. Cancelling it would starve a slow
// call under a stream of events, so one more fetch is queued behind it instead.
function refetch(client: QueryClient, query: Query): Promise<void> {
  const invalidate = () => {
    queued.delete(query);
    return client.invalidateQueries({ queryKey: query.queryKey, exact: true });
  };
  if (query.state.fetchStatus !== "fetching" || !query.promise) return invalidate();
  const next = queued.get(query) ?? query.promise.then(invalidate, invalidate);
  queued.set(query, next);
  return next;
}

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

const resting = new WeakMap<Query, Promise<unknown>>();
const waiting = new WeakSet<Query>();

// Listing a huge folder again and again would take a core from the change that is filling it.
async function refetchAfterRest(client: QueryClient, query: Query): Promise<void> {
  const restPerWork = 4;
  if (waiting.has(query)) return;
  waiting.add(query);
  await resting.get(query);
  waiting.delete(query);
  const began = performance.now();
  const rest = () => pause(restPerWork * (performance.now() - began));
  resting.set(query, refetch(client, query).then(rest, rest));
}

/** Fetches again whatever some events, an action by this page, or anything at all may have changed. */
export async function refresh(client: QueryClient, cause: events.Event[] | "action" | "anything"): Promise<void> {
  const happened = cause === "action" ? [{ topic: cause }] : cause;
  async function update(query: Query) {
    if (happened === "anything") return refetch(client, query);
    const causes = happened.filter((event) => isTouched(query, event));
    if (causes.some((event) => event.topic !== "folder")) return refetch(client, query);
    if (causes.length > 0) return refetchAfterRest(client, query);
  }
  await Promise.all(client.getQueryCache().getAll().map(update));
}

/** Follows the service's events for as long as the page is open. Returns whether it can be reached. */
export function useEvents(): boolean {
  const client = useQueryClient();
  const [isConnected, setConnected] = useState(true);
  useEffect(() => {
    let isOpen = true;
    async function follow() {
      let cursor: string | undefined;
      let failures = 0;
      while (isOpen) {
        try {
          const batch = await call("events", { cursor });
          void refresh(client, batch.reset || failures > 0 ? "anything" : (batch.events ?? []));
          cursor = batch.cursor;
          failures = 0;
        } catch {
          cursor = undefined;
          failures++;
        }
        setConnected(failures < 2);
        await pause(failures > 0 ? 1000 : 60);
      }
    }
    void follow();
    return () => {
      isOpen = false;
    };
  }, [client]);
  return isConnected;
}
