import java.util.ArrayDeque;
import java.util.Scanner;

/** Bids nothing, and puts its oldest dice in card order. */
public class Oldest {
    public static void main(String[] arguments) {
        Scanner categories = new Scanner("ONE TWO THREE FOUR FIVE SIX CHOICE FOUR_OF_A_KIND "
                                         + "FULL_HOUSE SMALL_STRAIGHT LARGE_STRAIGHT YACHT");
        ArrayDeque<String> hand = new ArrayDeque<>();
        String[] roll = {};
        for (Scanner input = new Scanner(System.in); input.hasNextLine();) {
            String[] words = input.nextLine().split(" ");
            if (words[0].equals("READY")) {
                System.out.println("OK");
            } else if (words[0].equals("ROLL")) {
                roll = words;
                System.out.println("BID A 0");
            } else if (words[0].equals("GET")) {
                hand.add(roll[words[1].equals("A") ? 1 : 2]);
            } else if (words[0].equals("SCORE")) {
                System.out.println("PUT " + categories.next() + " " + hand.remove());
            } else if (words[0].equals("FINISH")) {
                return;
            }
        }
    }
}
