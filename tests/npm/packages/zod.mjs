import { z } from "zod";
const user = z.object({ name: z.string().min(2), tags: z.array(z.enum(["a", "b"])).default([]) });
console.log(user.parse({ name: "ab" }), user.safeParse({ name: "a", tags: ["c"] }).error.issues);
