// Entities, their poses and their values.
using System;

namespace Wits
{
    public sealed unsafe partial class WitsWorld
    {
        public WitsEntity Spawn(string archetype, WitsPose pose = default)
        {
            using Turn turn = Enter();
            WitsEntity entity;
            fixed (byte* text = _text.Of(archetype))
                entity = Native.wits_spawn(_world, text, &pose);
            return entity != WitsEntity.None ? entity : throw Failure();
        }

        /// <summary>Spawns a member of an entry of the data's `cast`.</summary>
        public WitsEntity SpawnCast(string name, uint member = 0)
        {
            using Turn turn = Enter();
            WitsEntity entity;
            fixed (byte* text = _text.Of(name))
                entity = Native.wits_spawn_cast(_world, text, member);
            return entity != WitsEntity.None ? entity : throw Failure();
        }

        public void Despawn(WitsEntity entity)
        {
            using Turn turn = Enter();
            Check(Native.wits_despawn(_world, entity));
        }

        public bool Exists(WitsEntity entity)
        {
            using Turn turn = Enter();
            return Native.wits_exists(_world, entity);
        }

        public WitsEntityInfo GetInfo(WitsEntity entity)
        {
            using Turn turn = Enter();
            WitsEntityInfo found;
            WitsException.Check(Native.wits_get_info(_world, entity, &found));
            return found;
        }

        public void SetAsleep(WitsEntity entity, bool asleep)
        {
            using Turn turn = Enter();
            Check(Native.wits_set_asleep(_world, entity, asleep));
        }

        public void SetRank(WitsEntity entity, string rank)
        {
            using Turn turn = Enter();
            fixed (byte* text = _text.Of(rank))
                Check(Native.wits_set_rank(_world, entity, text));
        }

        public void SetArchetype(WitsEntity entity, string archetype)
        {
            using Turn turn = Enter();
            fixed (byte* text = _text.Of(archetype))
                Check(Native.wits_set_archetype(_world, entity, text));
        }

        public WitsPose GetPose(WitsEntity entity)
        {
            using Turn turn = Enter();
            WitsPose found;
            WitsException.Check(Native.wits_get_pose(_world, entity, &found));
            return found;
        }

        public void SetPose(WitsEntity entity, WitsPose pose)
        {
            using Turn turn = Enter();
            Check(Native.wits_set_pose(_world, entity, &pose));
        }

        /// <summary>Sets every pose that it can, and then throws if any failed.</summary>
        public void SetPoses(ReadOnlySpan<WitsEntity> entities, ReadOnlySpan<WitsPose> poses)
        {
            using Turn turn = Enter();
            fixed (WitsEntity* ids = entities)
            fixed (WitsPose* first = poses)
                Check(Native.wits_set_poses(_world, ids, first, Count(entities.Length, poses.Length)));
        }

        /// <summary>Writes a fact, a parameter or a blackboard key.</summary>
        public void SetValue(WitsEntity entity, string name, WitsValue value)
        {
            using Turn turn = Enter();
            fixed (byte* text = _text.Of(name))
                Check(Native.wits_set_value(_world, entity, text, value));
        }

        /// <summary>Reads one of those, or a built-in fact such as "target".</summary>
        public WitsValue GetValue(WitsEntity entity, string name)
        {
            using Turn turn = Enter();
            WitsValue value;
            fixed (byte* text = _text.Of(name))
                WitsException.Check(Native.wits_get_value(_world, entity, text, &value));
            return value;
        }
    }
}
