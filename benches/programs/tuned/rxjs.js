// Reactive streams: closures, subscriptions and classes.
import { BehaviorSubject, bufferCount, combineLatest, distinctUntilChanged, filter, from, map, mergeMap, range, reduce, scan, switchMap, take } from "rxjs";
import { random, report } from "../support.js";

const [width, height, results] = [new BehaviorSubject(1), new BehaviorSubject(1), []];
combineLatest([width, height])
  .pipe(
    map(([x, y]) => x * y),
    distinctUntilChanged(),
    switchMap((area) => range(area, 6).pipe(filter((n) => n % 2 === 0), take(2))),
    bufferCount(8),
    mergeMap((batch) => from(batch).pipe(reduce((sum, n) => sum + n, 0))),
    scan((total, n) => (total + n) % 1_000_003, 0),
  )
  .subscribe((total) => results.push(total));
for (let n = 0; n < 60_000; n++) (n % 2 ? width : height).next(random(50));
report(results.join());
