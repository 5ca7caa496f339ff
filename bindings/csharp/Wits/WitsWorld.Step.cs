// The step, and the inputs and events that come of it.
using System;

namespace Wits
{
    public sealed unsafe partial class WitsWorld
    {
        /// <summary>Senses, decides and steers. If a callback throws, the step is finished first.</summary>
        public void Step(double seconds)
        {
            using Turn turn = Enter();
            Check(Native.wits_step(_world, seconds));
        }

        public WitsInput GetInput(WitsEntity entity)
        {
            using Turn turn = Enter();
            WitsInput found;
            WitsException.Check(Native.wits_get_input(_world, entity, &found));
            return found;
        }

        /// <summary>Reads every input that it can, zeroes the rest, and then throws if any failed.</summary>
        public void GetInputs(ReadOnlySpan<WitsEntity> entities, Span<WitsInput> inputs)
        {
            using Turn turn = Enter();
            fixed (WitsEntity* ids = entities)
            fixed (WitsInput* first = inputs)
                WitsException.Check(Native.wits_get_inputs(_world, ids, first, Count(entities.Length, inputs.Length)));
        }

        /// <summary>Moves each by its own input with the library's motor, and gives the new poses.</summary>
        public void MoveBodies(ReadOnlySpan<WitsEntity> entities, Span<WitsPose> poses, float seconds)
        {
            using Turn turn = Enter();
            fixed (WitsEntity* ids = entities)
            fixed (WitsPose* first = poses)
                Check(Native.wits_move_bodies(_world, ids, first, Count(entities.Length, poses.Length), seconds));
        }

        public WitsAnimation GetAnimation(WitsEntity entity)
        {
            using Turn turn = Enter();
            WitsAnimation found;
            WitsException.Check(Native.wits_get_animation(_world, entity, &found));
            return found;
        }

        /// <summary>The events of the last step. The loop that reads them may change the world.</summary>
        public WitsEvents Events => new WitsEvents(this);

        public bool TryGetEvent(uint index, out WitsEvent found)
        {
            using Turn turn = Enter();
            found = default;
            fixed (WitsEvent* place = &found)
                return Native.wits_get_event(_world, index, place);
        }

        /// <summary>An event in words, without the agent's own name.</summary>
        public string Describe(WitsEvent happened)
        {
            using Turn turn = Enter();
            const int capacity = 500;
            byte* text = stackalloc byte[capacity];
            return Utf8.Read(Native.wits_describe_event(_world, &happened, text, (UIntPtr)capacity));
        }

        /// <summary>Answers an ActionStarted event. False if the action was aborted first.</summary>
        public bool FinishAction(WitsEntity entity, uint ticket, bool succeeded)
        {
            using Turn turn = Enter();
            WitsResult result = Native.wits_finish_action(_world, entity, ticket, succeeded);
            if (result == WitsResult.ErrorGone && Native.wits_exists(_world, entity))
                return false;
            Check(result);
            return true;
        }

        /// <summary>Delivers a declared event to an agent's next decision.</summary>
        public void SendEvent(WitsEntity entity, string name, WitsValue value = default)
        {
            using Turn turn = Enter();
            fixed (byte* text = _text.Of(name))
                Check(Native.wits_send_event(_world, entity, text, value.Type == WitsType.None ? null : &value));
        }
    }
}
