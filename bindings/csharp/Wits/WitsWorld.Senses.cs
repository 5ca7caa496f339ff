// What a game tells the senses, and what it reads of them.
using System;

namespace Wits
{
    public sealed unsafe partial class WitsWorld
    {
        /// <summary>Makes a stimulus, by default where its source is.</summary>
        public WitsHandle EmitStimulus(string kind, WitsEntity source, WitsVec3? position = null, float scale = 1)
        {
            using Turn turn = Enter();
            WitsStimulus stimulus;
            Native.wits_stimulus_defaults(&stimulus, (UIntPtr)sizeof(WitsStimulus));
            stimulus.Source = source;
            stimulus.Scale = scale;
            if (position is WitsVec3 point)
                stimulus.Place = new WitsPlace { Point = point };
            fixed (byte* text = _text.Of(kind))
            {
                stimulus.Kind = text;
                WitsHandle handle = Native.wits_emit_stimulus(_world, &stimulus);
                return handle != WitsHandle.None ? handle : throw Failure();
            }
        }

        /// <summary>Adds one that came from <see cref="WitsFixture.Of"/>.</summary>
        public WitsHandle AddFixture(WitsFixture fixture)
        {
            using Turn turn = Enter();
            fixture.Size = Math.Min(fixture.Size, (uint)sizeof(WitsFixture));
            WitsHandle handle = Native.wits_add_fixture(_world, &fixture);
            return handle != WitsHandle.None ? handle : throw Failure();
        }

        /// <summary>None if there is no such fixture.</summary>
        public WitsHandle FindFixture(string name)
        {
            using Turn turn = Enter();
            fixed (byte* text = _text.Of(name))
                return Native.wits_find_fixture(_world, text);
        }

        /// <summary>Turns a lamp on or off, or shuts or opens a door.</summary>
        public void SwitchFixture(WitsHandle handle, bool active)
        {
            using Turn turn = Enter();
            Check(Native.wits_switch_fixture(_world, handle, active));
        }

        public void Remove(WitsHandle handle)
        {
            using Turn turn = Enter();
            Check(Native.wits_remove(_world, handle));
        }

        public WitsAlertness GetAlertness(WitsEntity entity)
        {
            using Turn turn = Enter();
            WitsAlertness found;
            WitsException.Check(Native.wits_get_alertness(_world, entity, &found));
            return found;
        }

        /// <summary>How near `observer` is to detecting `other`, from 0 to 1.</summary>
        public float GetMeter(WitsEntity observer, WitsEntity other)
        {
            using Turn turn = Enter();
            if (!Native.wits_exists(_world, observer))
                throw WitsException.Of(WitsResult.ErrorGone);
            return Native.wits_get_meter(_world, observer, other);
        }

        /// <summary>Lists an agent's memory. False past the last.</summary>
        public bool TryGetMemory(WitsEntity entity, uint index, out WitsMemory memory)
        {
            using Turn turn = Enter();
            if (!Native.wits_exists(_world, entity))
                throw WitsException.Of(WitsResult.ErrorGone);
            memory = default;
            fixed (WitsMemory* place = &memory)
                return Native.wits_get_memory(_world, entity, index, place);
        }
    }
}
