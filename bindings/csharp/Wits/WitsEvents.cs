namespace Wits
{
    /// <summary>Lets `foreach` read a world's events without garbage.</summary>
    public struct WitsEvents
    {
        readonly WitsWorld _world;
        uint _next;
        WitsEvent _current;

        internal WitsEvents(WitsWorld world) => (_world, _next, _current) = (world, 0, default);

        public readonly WitsEvent Current => _current;

        public readonly WitsEvents GetEnumerator() => this;

        public bool MoveNext() => _world.TryGetEvent(_next++, out _current);
    }
}
