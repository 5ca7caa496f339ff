// samples/hello.c in C#: a game loop with one guard and one thief. Run it from the project's root.
using System;
using Wits;

using var pack = WitsPack.Cook("samples/hello.yaml");
using var world = new WitsWorld(pack);
WitsName arrest = WitsNames.Of("arrest");

// The game owns the bodies, and tells the world where they are.
var guardPose = new WitsPose { Forward = new WitsVec3(1, 0, 0) };
var thiefPose = new WitsPose { Position = new WitsVec3(14, 0, 8) };
WitsEntity guard = world.Spawn("guard", guardPose);
WitsEntity thief = world.Spawn("thief", thiefPose);

const float dt = 1f / 30;
for (int frame = 1; frame <= 300; frame++)
{
    world.Step(dt);
    foreach (WitsEvent e in world.Events)
    {
        if (e.Type is WitsEventType.BranchStarted or WitsEventType.Sighted)
            Console.WriteLine($"{frame * dt:0.0} s  guard {world.Describe(e)}");
        if (e.Type == WitsEventType.ActionStarted && e.Name == arrest)
        {
            Console.WriteLine($"{frame * dt:0.0} s  \"You are under arrest!\"");
            world.Despawn(e.Value.As.Entity);
            world.FinishAction(e.Entity, e.Ticket, true);
        }
    }

    // The guard's output is a stick and a direction to face, like a player's.
    WitsInput input = world.GetInput(guard);
    guardPose.Position.X += input.Move.X * input.Speed * dt;
    guardPose.Position.Z += input.Move.Z * input.Speed * dt;
    if (input.Look.X != 0 || input.Look.Z != 0)
        guardPose.Forward = input.Look;
    world.SetPose(guard, guardPose);

    thiefPose.Position.Z -= dt;
    if (world.Exists(thief))
        world.SetPose(thief, thiefPose);
}
