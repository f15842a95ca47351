// An outside client, made of the effect package alone. Arguments: a drainable daemon's socket, and another's.
import { connect } from "node:net"
import { Duplex } from "node:stream"
import { Cause, Effect, Schema, Stream } from "effect"
import { Rpc, RpcClient, RpcGroup, RpcSerialization } from "effect/unstable/rpc"
import { Socket } from "effect/unstable/socket"

const hello = "surface/control/core/hello"
const drain = "surface/control/core/drain"
const { Number: number, String: string } = Schema
const routes = RpcGroup.make(
  Rpc.make(hello, {
    success: Schema.Struct({
      stateRoot: string,
      surfaceVersion: string,
      controlCoreVersion: string,
      startedAt: number,
      commit: string,
      buildId: string
    })
  }),
  Rpc.make(drain),
  Rpc.make("count", { payload: number, success: number, stream: true }),
  Rpc.make("sleep", { payload: number }),
  Rpc.make("refuse", { payload: string, error: Schema.TaggedStruct("Full", { limit: number }) })
)

const session = (path, use) =>
  Effect.gen(function* () {
    const socket = yield* Socket.fromTransformStream(Effect.sync(() => Duplex.toWeb(connect(path))))
    const protocol = yield* RpcClient.makeProtocolSocket().pipe(Effect.provideService(Socket.Socket, socket))
    const client = yield* RpcClient.make(routes).pipe(Effect.provideService(RpcClient.Protocol, protocol))
    yield* Effect.gen(() => use(client))
  }).pipe(Effect.scoped, Effect.provide(RpcSerialization.layerNdjson), Effect.runPromise)

await session(process.argv[3], function* (client) {
  const { cause } = yield* Effect.exit(client[drain]())
  console.log("refused as a defect:", Cause.hasDies(cause), Cause.squash(cause).message)
  console.log("still there:", (yield* client[hello]()).surfaceVersion)
})

await session(process.argv[2], function* (client) {
  const { controlCoreVersion, commit, buildId } = yield* client[hello]()
  console.log("hello:", controlCoreVersion, commit, buildId)
  console.log("sum:", (yield* Stream.runCollect(client.count(1000))).reduce((a, b) => a + b))
  console.log("cut short:", (yield* Stream.runCollect(Stream.take(client.count(2e9), 3))).join())
  console.log("declared:", JSON.stringify(yield* Effect.flip(client.refuse("declared"))))
  // The client pings every 5 s, and fails its calls when a ping is still unanswered at the next.
  yield* client.sleep(11000)
  console.log("pinged through a long call")
  yield* client[drain]()
  console.log("drained")
})
process.exit(0)
